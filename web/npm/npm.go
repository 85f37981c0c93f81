// Package npm installs the packages that build the page. Its paths start at the project's root.
package npm

import (
	"fmt"
	"os"
	"os/exec"
)

// Modules is where the packages are.
const Modules = "web/node_modules"

// Install runs npm only when the lock file is newer than what is installed, so that a second
// build needs no network.
func Install() error {
	lock, err := os.Stat("web/package-lock.json")
	if err != nil {
		return err
	}
	if installed, err := os.Stat(Modules + "/.package-lock.json"); err == nil && !installed.ModTime().Before(lock.ModTime()) {
		return nil
	}
	npm := exec.Command("npm", "ci", "--no-audit", "--no-fund")
	npm.Dir, npm.Stdout, npm.Stderr = "web", os.Stderr, os.Stderr
	if err := npm.Run(); err != nil {
		return fmt.Errorf("npm ci (Node.js 20 or later is needed): %w", err)
	}
	return nil
}
