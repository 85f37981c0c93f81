package lessons

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"zigzag/surfaces/base/msg"
)

// ownPath could be one of Zigzag's: from the root, or to a step or a lesson from a step's page.
var ownPath = regexp.MustCompile(`^(?:/.*|\d*|\.\./[./]*[^.]*)$`)

// checkLinks names the links that lead to a label or a file of the notes' own site, which a lesson does not have.
func (d *document) checkLinks(root ast.Node) {
	for _, link := range descendants[*ast.Link](root) {
		typed := string(link.Destination)
		address, err := url.Parse(typed)
		if err != nil || address.Scheme != "" || address.Host != "" {
			continue
		}
		// MyST fills in the words of a link to a label.
		isLabel := !link.HasChildren() || strings.HasPrefix(typed, "#")
		if !link.HasChildren() {
			link.AppendChild(link, ast.NewString(link.Destination))
		}
		if isLabel || !ownPath.MatchString(address.Path) {
			d.warn(link.Pos(), msg.T("The link to “{target}” leads nowhere: a lesson has no such label or file. Give a whole address.", "target", msg.Quote(typed)))
		}
	}
}
