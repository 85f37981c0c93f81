package protocol

import (
	"zigzag/server/lang"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// Mode is a kind of page.
type Mode string

// The modes.
const (
	PlotMode   Mode = "page"
	EmbedMode  Mode = "embed"
	LessonMode Mode = "lesson"
	ClassMode  Mode = "class"
	TextMode   Mode = "text" // it has no live plot
)

// Host is what holds a page and answers its requests.
type Host string

// The hosts. In a site and in a file, a WebAssembly worker answers.
const (
	ServerHost Host = "server"
	SiteHost   Host = "site"
	FileHost   Host = "file"
)

// Boot is the JSON in the page's `#boot` element. All its words are in the reader's language.
type Boot struct {
	Lang      string           `json:"lang"`
	Languages []*lang.Language `json:"languages"`
	// Messages holds the page's own sentences, by their English. It is empty in English.
	Messages msg.Dictionary `json:"messages"`
	Host     Host           `json:"host"`
	// Base is what every path starts with: "" or, behind a proxy, such as "/zigzag". In a site, Base and
	// Assets are relative to the page.
	Base string `json:"base"`
	// PublicURL is the address that others can open, with no final slash, or "" for the page's own.
	PublicURL string `json:"publicUrl"`
	// ShareURL is the address of an exported site that copied links lead to, with no final slash.
	ShareURL string `json:"shareUrl,omitempty"`
	// Engine is the size in bytes of the WebAssembly engine, or 0 if the binary holds none.
	Engine int `json:"engine"`
	// Assets is where `app/` and `third_party/` are served, with no final slash.
	Assets string `json:"assets"`
	// Libraries says whether the binary holds the libraries for charts, mathematics and 3-D.
	Libraries bool `json:"libraries"`
	Mode      Mode `json:"mode"`
	// Link is the canonical link to open: the address's, or the default if that was refused.
	Link     string   `json:"link"`
	Warnings []string `json:"warnings"`
	// InputError says why the address's link was refused.
	InputError *InputError `json:"inputError,omitempty"`
	// Class is the code of the class that the page follows.
	Class    string        `json:"class,omitempty"`
	Surfaces []MenuSurface `json:"surfaces"`
	Families []MenuFamily  `json:"families"`
	Rules    []MenuRule    `json:"rules"`
	Style    *style.Sheet  `json:"style"`
}

// MenuItem is an entry of a menu.
type MenuItem struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	About string `json:"about"`
}

// MenuSurface is an entry of the menu of surfaces.
type MenuSurface struct {
	MenuItem
	// Sampled says that it is made from samples, and so has batches.
	Sampled bool `json:"sampled,omitempty"`
}

// MenuMethod is an entry of the menu of methods.
type MenuMethod struct {
	MenuItem
	// Only lists the library's surfaces on which it runs, unless it runs on all surfaces and formulas.
	Only []string `json:"only,omitempty"`
	// Variables is 1 or 2 for a method that needs just so many.
	Variables int `json:"variables,omitempty"`
	// Numbers lists the keys of its main numeric settings.
	Numbers []string `json:"numbers,omitempty"`
}

// MenuRule is an entry of the menu of methods that opens a rule to be edited.
type MenuRule struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Source string `json:"source"`
	// Settings are as a link spells them.
	Settings string `json:"settings,omitempty"`
}

// MenuFamily is a group in the menu of methods.
type MenuFamily struct {
	Name    string       `json:"name"`
	Methods []MenuMethod `json:"methods"`
}
