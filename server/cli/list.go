package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"strings"

	"zigzag/server/lang"
	"zigzag/server/render/export"
	"zigzag/surfaces/base/msg"
)

// List prints every surface and method, with their parameters.
func List(_ context.Context, args []string, t Terminal) error {
	flags := flag.NewFlagSet("list", flag.ContinueOnError)
	language := flags.String("lang", "en", "")
	if err := ParseOnlyFlags(flags, args); err != nil {
		return err
	}
	l := lang.Match(*language)
	catalog := export.NewCatalog(l)
	var out strings.Builder
	item := func(id, name string, params []export.Param) {
		fmt.Fprintf(&out, "  %-14s %s\n", id, name)
		for _, p := range params {
			fmt.Fprintf(&out, "      %-20s %s: %s\n", p.Key+":"+cmp.Or(p.Default, "*"), p.Label, p.Allowed)
		}
	}
	fmt.Fprintln(&out, l.Translate(msg.T("Surfaces")))
	for _, s := range catalog.Surfaces {
		item(s.ID, s.Name, s.Params)
	}
	for i, m := range catalog.Methods {
		if i == 0 || m.Family != catalog.Methods[i-1].Family {
			fmt.Fprintf(&out, "\n%s\n", m.Family)
		}
		item(m.ID, m.Name, m.Params)
	}
	_, err := fmt.Fprintf(t.Out, "%s\n* %s\n", out.String(), l.Translate(msg.T("The default suits the surface.")))
	return err
}
