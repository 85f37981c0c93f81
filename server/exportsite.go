package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"zigzag/engine/experiment"
	"zigzag/server/lessons"
	"zigzag/server/protocol"
	"zigzag/server/sitefolder"
	"zigzag/static"
	"zigzag/surfaces"
)

// siteExport gathers a site's files.
type siteExport struct {
	*sitefolder.Site
	// paths are the pages. It grows as they link to others, so every page that can be reached is written.
	paths  []string
	stills map[string]still
	// surfaceLinks has the canonical link of each built-in surface.
	surfaceLinks []string
}

// WriteSite writes the whole product, but for live classes, into a folder as static files.
func (s *Server) WriteSite(ctx context.Context, folder string) (err error) {
	if err := needEngine(); err != nil {
		return err
	}
	x := &siteExport{paths: []string{"/", "/embed"}, stills: map[string]still{}}
	if x.Site, err = sitefolder.New("static/" + assetVersion()); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, x.Close()) }()
	for _, entry := range surfaces.Library {
		e, err := s.parseLink(ctx, "steps=1&run=random&surface="+entry.ID)
		if err != nil {
			return err
		}
		x.surfaceLinks = append(x.surfaceLinks, e.Link())
	}
	for _, add := range []func(context.Context, *Server) error{x.addPages, x.addFileParts, x.addStills} {
		if err := add(ctx, s); err != nil {
			return err
		}
	}
	if err := x.addAssets(); err != nil {
		return err
	}
	return x.Write(folder)
}

// addPages writes each page as index.html, with its translations beside it: see web/src/arrive.ts.
func (x *siteExport) addPages(ctx context.Context, s *Server) error {
	for i := 0; i < len(x.paths); i++ {
		folder := strings.TrimSuffix(x.paths[i], "/") + "/"
		to := siteLocator{x, cmp.Or(strings.TrimSuffix(strings.Repeat("../", strings.Count(folder, "/")-1), "/"), ".")}
		for place, language := range experiment.Languages {
			name := "index.html"
			if place > 0 {
				name = "index." + language + ".html"
			}
			text, err := s.exportPage(ctx, to, x.paths[i], "", language)
			if err != nil {
				return err
			}
			x.Add(fileName(folder+name), text)
		}
	}
	return nil
}

// addFileParts writes what the page makes an interactive file from: see web/src/transport/worker/interactive.ts.
func (x *siteExport) addFileParts(ctx context.Context, s *Server) error {
	paths := []string{"/"}
	course, _ := s.config.Lessons.Current()
	for _, lesson := range course {
		paths = append(paths, lessonPath(lesson))
	}
	for _, pagePath := range paths {
		for _, language := range experiment.Languages {
			text, err := s.exportPage(ctx, filePartLocator{&fileLocator{}}, pagePath, "", language)
			if err = errors.Join(err, x.addFilePart(language+strings.TrimSuffix(pagePath, "/"), text)); err != nil {
				return err
			}
		}
	}
	pack, err := filePack()
	return errors.Join(err, x.addFilePart("pack", pack))
}

// filePartLocator names each image, with its media type, and the page puts it in. The site then holds it only once.
type filePartLocator struct{ *fileLocator }

func (filePartLocator) image(image *lessons.Image) string {
	return imagePath(image) + "#" + image.MediaType
}

// addFilePart compresses a part. Its name does not end in .gz, or some hosts would decode it.
func (x *siteExport) addFilePart(name string, text []byte) error {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(text)
	err = errors.Join(err, writer.Close())
	x.Add(fileName("/"+x.Assets+"/file/"+name+".gz.bin"), compressed.Bytes())
	return err
}

func (x *siteExport) addStills(ctx context.Context, s *Server) error {
	var drawing errgroup.Group
	drawing.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for name, picture := range x.stills {
		drawing.Go(func() error {
			file, err := s.drawStill(ctx, picture)
			x.Add(name, file)
			return err
		})
	}
	return drawing.Wait()
}

func (x *siteExport) addAssets() error {
	return fs.WalkDir(static.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "engine/file":
			return fs.SkipDir
		case err == nil && !entry.IsDir() && path.Ext(name) != ".go":
			content, err := static.Files.ReadFile(name)
			x.Add(x.Assets+"/"+name, content)
			return err
		}
		return err
	})
}

// fileName is where a file server looks for an address.
func fileName(escapedPath string) string {
	name, _ := url.PathUnescape(escapedPath[1:]) // the server escaped it
	return name
}

// siteLocator gives addresses that are relative to one page, so that a site can stand anywhere.
type siteLocator struct {
	*siteExport
	// top is the way from the page to the site's top, such as "../..".
	top string
}

func (siteLocator) host() protocol.Host { return protocol.SiteHost }

func (l siteLocator) page(path, query string) string {
	if !slices.Contains(l.paths, path) {
		l.paths = append(l.paths, path)
	}
	address := l.top + strings.TrimSuffix(path, "/") + "/"
	if len(query) > sitefolder.LongestQuery {
		return address + "#" + query
	}
	return withQuery(address, query)
}

func (l siteLocator) asset(name string) template.URL {
	return template.URL(l.top + "/" + l.Assets + "/" + name)
}

func (l siteLocator) still(picture still) template.URL {
	name := fmt.Sprintf("figures/%.8x.svg", sha256.Sum256(fmt.Append(nil, picture)))
	l.stills[l.Assets+"/"+name] = picture
	return l.asset(name)
}

func (l siteLocator) thumbnail(link, _ string) string {
	return string(l.still(newStill(link, 360, 240)))
}

func (l siteLocator) image(image *lessons.Image) string {
	l.Add(imagePath(image)[1:], image.Data)
	return l.top + imagePath(image)
}

func (l siteLocator) finish(p *page) error {
	p.Boot.Base, p.Boot.Assets = l.top, l.top+"/"+l.Assets
	if p.Mode != protocol.TextMode {
		p.Poster = l.still(posterOf(p.Boot.Link))
	}
	attributes := ` data-languages="` + strings.Join(experiment.Languages, ",") + `"`
	if p.Mode == protocol.PlotMode || p.Mode == protocol.EmbedMode {
		attributes += ` data-surfaces="` + html.EscapeString(l.surfacePosters()) + `"`
	}
	const sources = "worker-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; connect-src 'self'"
	if err := prepareExport(p, "'self'", sources, attributes); err != nil {
		return err
	}
	return l.moveCommonBoot(p)
}

// surfacePosters lists each built-in surface as its value of "surface", its "domain" and its picture: see web/src/arrive.ts.
func (l siteLocator) surfacePosters() string {
	var lines []string
	for _, link := range l.surfaceLinks {
		picture := posterOf(link)
		picture.noRuns = true
		lines = append(lines, fmt.Sprint(experiment.Lookup(link, "surface"), " ", experiment.Lookup(link, "domain"), " ", l.still(picture)))
	}
	return strings.Join(lines, "\n")
}

// moveCommonBoot moves the words, menus and styles, which are most of every page, into one script for
// each language. It puts them back before the page's own script runs.
func (l siteLocator) moveCommonBoot(p *page) error {
	b := p.Boot
	common, err := json.Marshal(map[string]any{"messages": b.Messages, "surfaces": b.Surfaces, "families": b.Families, "rules": b.Rules, "style": b.Style})
	b.Messages, b.Surfaces, b.Families, b.Rules, b.Style = nil, nil, nil, nil, nil
	script := fmt.Appendf(nil, `{const boot = document.getElementById("boot"); boot.text = JSON.stringify({...JSON.parse(boot.text), ...%s})}`, common)
	name := fmt.Sprintf("boot/%.8x.js", sha256.Sum256(script))
	l.Add(l.Assets+"/"+name, script)
	p.Preamble += template.HTML(`<script defer src="` + html.EscapeString(string(l.asset(name))) + `"></script>`)
	return err
}
