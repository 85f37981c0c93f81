package lessons

import (
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"zigzag/surfaces/base/msg"
)

const (
	maxImageSize = 8 << 20
	// maxShownBytes bounds the images of one text, each as often as it is shown: an interactive file holds them so.
	maxShownBytes = 16 << 20
	// maxImageBytes bounds all the images of a folder. They are kept in memory.
	maxImageBytes = 64 << 20
)

var errImageLimit = msg.T("An image may be 8 MiB at most, those of one lesson 16 MiB, and all of them 64 MiB.")

// Image is a picture from the lessons' folder.
type Image struct {
	// Name is a hash of the data, and an extension. It is the image's address in a Text's HTML.
	Name      string
	MediaType string
	Data      []byte
}

type loadedImage struct {
	image *Image
	err   error
}

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml",
}

// Image finds an image of any of the lessons by its name, or returns nil.
func (c Course) Image(name string) *Image {
	for _, lesson := range c {
		if image := lesson.Images[name]; image != nil {
			return image
		}
	}
	return nil
}

var imageSource = regexp.MustCompile(`<img src="([0-9a-f]+\.[a-z]+)"`)

// WithImagesAt is In for a page: address says where each image is, such as a path or a data URL.
func (l *Lesson) WithImagesAt(lang string, address func(*Image) string) *Text {
	text := *l.In(lang)
	text.Steps = slices.Clone(text.Steps)
	passages := []*Passage{&text.Title, &text.Summary}
	for i := range text.Steps {
		step := &text.Steps[i]
		step.Choices = slices.Clone(step.Choices)
		passages = append(passages, &step.Heading, &step.Body, &step.Why)
		for j := range step.Choices {
			passages = append(passages, &step.Choices[j])
		}
	}
	for _, p := range passages {
		p.HTML = template.HTML(imageSource.ReplaceAllStringFunc(string(p.HTML), func(tag string) string {
			return `<img src="` + html.EscapeString(address(l.Images[imageSource.FindStringSubmatch(tag)[1]])) + `"`
		}))
	}
	return &text
}

func newImage(destination []byte, offset int) *ast.Image {
	link := ast.NewLink()
	link.Destination = destination
	image := ast.NewImage(link)
	image.SetPos(offset)
	return image
}

// prepareImages loads the images under root. One that cannot be shown leaves its description.
func (d *document) prepareImages(root ast.Node) {
	for _, node := range descendants[*ast.Image](root) {
		// A data URL needs no file, and goldmark lets through only those of raster images.
		if bytes.HasPrefix(node.Destination, []byte("data:image/")) {
			continue
		}
		typed := string(util.UnescapePunctuations(node.Destination))
		image, err := d.folder.image(typed)
		if err == nil && d.shownBytes+len(image.Data) > maxShownBytes {
			err = errImageLimit
		}
		if err != nil {
			d.warn(node.Pos(), msg.Sentences(msg.T("The image “{path}” is not shown.", "path", msg.Quote(typed)), msg.Of(err)))
			node.Parent().ReplaceChild(node.Parent(), node, contentOf(node))
			continue
		}
		d.shownBytes += len(image.Data)
		d.lesson.ImageBytes = max(d.lesson.ImageBytes, d.shownBytes)
		d.lesson.Images[image.Name], node.Destination = image, []byte(image.Name)
		node.SetAttributeString("loading", "lazy")
	}
}

func (r *folderReader) image(typed string) (*Image, error) {
	name := typed
	if decoded, err := url.PathUnescape(typed); err == nil {
		name = decoded
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":/") {
		return nil, msg.T("Copy it into the lessons’ folder, and give its path from there.")
	}
	loaded, found := r.loaded[name]
	if !found {
		loaded.image, loaded.err = r.loadImage(name)
		r.loaded[name] = loaded
	}
	return loaded.image, loaded.err
}

func (r *folderReader) loadImage(name string) (*Image, error) {
	extension := strings.ToLower(path.Ext(name))
	if imageTypes[extension] == "" {
		return nil, msg.T("An image is a PNG, JPEG, GIF, WebP, AVIF or SVG file.")
	}
	data, err := readFile(r.images, name, int64(min(maxImageSize, maxImageBytes-r.imageBytes)))
	switch {
	case errors.Is(err, errTooLarge):
		return nil, errImageLimit
	case err != nil:
		return nil, msg.T("Cannot read this file ({problem}).", "problem", cause(err))
	case extension == ".svg" && !isPlainSVG(data):
		return nil, msg.T("An SVG file must be valid, and hold no script. Save it as plain SVG, or as PNG.")
	}
	r.imageBytes += len(data)
	return &Image{fmt.Sprintf("%.12x%s", sha256.Sum256(data), extension), imageTypes[extension], data}, nil
}

var (
	activeElements = []string{"script", "iframe", "frame", "embed", "object", "handler", "meta"}
	activeAddress  = regexp.MustCompile(`(?i)javascript:|data:(?:text|application)/(?:x?html|xml)`)
)

// isPlainSVG reports whether an SVG file would run no script even if it were opened on its own,
// from a host that sets no security policy.
func isPlainSVG(data []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Markup is ASCII in all the encodings that drawing programs declare.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		switch t := token.(type) {
		case xml.ProcInst: // a style sheet may be XSLT
			if t.Target == "xml-stylesheet" {
				return false
			}
		case xml.Directive: // a DTD of its own may add elements and attributes
			if bytes.ContainsRune(t, '[') {
				return false
			}
		case xml.StartElement:
			if slices.Contains(activeElements, strings.ToLower(t.Name.Local)) || slices.ContainsFunc(t.Attr, isActiveAttribute) {
				return false
			}
		}
	}
}

func isActiveAttribute(a xml.Attr) bool {
	return strings.HasPrefix(strings.ToLower(a.Name.Local), "on") || activeAddress.MatchString(strings.Join(strings.Fields(a.Value), ""))
}
