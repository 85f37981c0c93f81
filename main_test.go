package main

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zigzag/server/cli"
)

func zigzag(t *testing.T, args ...string) (status int, out, errs string) {
	var stdout, stderr bytes.Buffer
	status = execute(t.Context(), args, cli.Terminal{Out: &stdout, Err: &stderr})
	return status, stdout.String(), stderr.String()
}

func TestCommands(t *testing.T) {
	for _, c := range []struct {
		want string
		args []string
	}{
		{"converged: ", []string{"run", "run=cg"}},
		{"diverged: ", []string{"run", "http://localhost:8080/?f=x^2+y^2&start=1,1&run=gd,eta:1.5"}},
		{`"method":"bfgs"`, []string{"run", "run=bfgs", "-format", "JSON"}},
		{"run,method,k,x,y,cost", []string{"run", "--format=csv", "?run=bfgs"}},
		{"by the minimum at (3, 2)", []string{"map", "surface=himmelblau&run=newton&map=basins,n:16"}},
		{"Best: eta:", []string{"map", "run=gd&map=sweep,x:eta,n:16"}},
		{"seed,status,steps", []string{"map", "-format", "csv", "run=anneal&map=seeds,n:3"}},
		{"nelder-mead", []string{"list"}},
		{"zigzag " + version, []string{"version"}},
		{"zigzag run LINK", []string{"help"}},
		{"zigzag run LINK", []string{"run", "-h"}},
	} {
		if status, out, errs := zigzag(t, c.args...); status != 0 || !strings.Contains(out, c.want) || errs != "" {
			t.Errorf("%v: status %d, output %.200q, errors %q", c.args, status, out, errs)
		}
	}
}

func TestBadInputGivesOneMessageAndStatusTwo(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close() //nolint:errcheck // the test is over
	for want, args := range map[string][]string{
		"Did you mean “bfgs”":  {"run", "run=bfsg"},
		"Did you mean “sweep”": {"map", "map=swep"},
		"Give one link":        {"run"},
		"csv, json, table":     {"run", "run=gd", "-format", "xml"},
		"Did you mean “run”":   {"rnu"},
		"-port":                {"-port", "80"},
		"host:port":            {"-addr", "8080"},
		"https://":             {"-base-url", "example.org"},
		"in use":               {"-addr", taken.Addr().String()},
	} {
		if status, out, errs := zigzag(t, args...); status != 2 || out != "" || !strings.Contains(errs, want) || strings.Count(errs, "\n") != 1 {
			t.Errorf("%v: status %d, output %q, errors %q", args, status, out, errs)
		}
	}
}

func TestCheckTellsAgreementFromADifferenceAndFromBadInput(t *testing.T) {
	const link = "f=x^2%2B2y^2&start=1,1&run=gd,eta:0.1&run=cg"
	for _, c := range []struct {
		text   string
		status int
		want   string
	}{
		{"k;x;y\n0;1;1\n1;0,8;0,6\n2;0,64;0,36\n", 0, "Agrees"},
		{"[[1. 1.]\n [0.8 0.6]\n [0.64 0.37]]", 1, "at step 2"},
		{"1,1\n0.6,0.2\n0.36,0.04", 1, "a factor of 2"},
		{"hello", 2, "no numbers"},
	} {
		file := filepath.Join(t.TempDir(), "iterates.txt")
		if err := os.WriteFile(file, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if status, out, errs := zigzag(t, "check", link, file); status != c.status || !strings.Contains(out+errs, c.want) {
			t.Errorf("%q: status %d, output %q, errors %q", c.text, status, out, errs)
		}
	}
	if status, _, errs := zigzag(t, "check", link, "missing.csv"); status != 2 || !strings.Contains(errs, "missing.csv") {
		t.Errorf("status %d, errors %q", status, errs)
	}
}
