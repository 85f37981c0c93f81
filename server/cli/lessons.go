package cli

import (
	"fmt"

	"zigzag/server/lessons"
	"zigzag/server/lessons/texcheck"
	"zigzag/surfaces/base/msg"
)

// OpenLessons reads the folder that -lessons names, and prints its warnings. With no folder it returns nil.
func OpenLessons(folder string, noBuiltIn bool, t Terminal) (*lessons.Library, error) {
	if folder == "" && noBuiltIn {
		return nil, msg.T("-no-builtin-lessons needs lessons of your own: add -lessons DIR.")
	}
	if folder == "" {
		return nil, nil
	}
	library, err := lessons.Open(lessons.Options{Folder: folder, NoBuiltIn: noBuiltIn, CheckTeX: texcheck.New()})
	if err != nil {
		return nil, err
	}
	if _, warnings := library.Current(); len(warnings) > 0 {
		_, err = fmt.Fprintln(t.Err, warnings)
	}
	return library, err
}
