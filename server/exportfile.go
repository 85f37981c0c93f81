package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzhttp"

	"zigzag/engine/experiment"
	"zigzag/server/lang"
	"zigzag/server/lessons"
	"zigzag/server/protocol"
	"zigzag/server/scheduler"
	"zigzag/static"
	"zigzag/surfaces/base/msg"
)

var embedInAddress = regexp.MustCompile(`(?:^|/)embed(?:/|/index\.html)?$`)

// pageIn returns the path of the embedded plot or of the lesson that a link's address names, or "".
func pageIn(link string) string {
	if address, _ := experiment.SplitURL(link); embedInAddress.MatchString(address) {
		return "/embed"
	}
	return lessons.PathIn(link)
}

// File returns one interactive HTML file. It holds the link's experiment or, if the link is a
// lesson's address, that whole lesson.
func (s *Server) File(ctx context.Context, link string) ([]byte, error) {
	own, pack, err := s.fileParts(ctx, cmp.Or(pageIn(link), "/"), experiment.Query(link))
	return slices.Concat(own, pack), err
}

func (s *Server) apiFile(w http.ResponseWriter, r *http.Request) error {
	name, query := experiment.Take("?"+r.URL.RawQuery, "page")
	if name = strings.Trim(name, "/"); name != "" && pageIn("/"+name) != "/"+name {
		return msg.T("“page” is “embed” or a lesson, such as “lessons/zigzag”, not “{typed}”.", "typed", msg.Quote(name))
	}
	own, pack, err := s.filePartsInTurn(r.Context(), name, query)
	if err != nil {
		return err
	}
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Length", strconv.Itoa(len(own)+len(pack)))
	h.Set(gzhttp.HeaderNoCompression, "1") // most of it is compressed already
	h.Del("Content-Security-Policy")       // the file has its own
	err = s.writeFile(w, r, own)
	// All replies share the one pack, so a whole hall may wait for it at no cost in memory.
	for chunk := range slices.Chunk(pack, fileChunk) {
		if err == nil {
			_, err = w.Write(chunk)
		}
	}
	return err
}

// filePartsInTurn is fileParts once there is memory for a lesson's images. Each is copied several times on its way into the page.
func (s *Server) filePartsInTurn(ctx context.Context, name, query string) (own, pack []byte, err error) {
	const copies = 8
	size := 0
	course, _ := s.config.Lessons.Current()
	if _, rest, isLesson := strings.Cut(name, "lessons/"); isLesson {
		slug, _, _ := strings.Cut(rest, "/")
		if i := course.Find(slug); i >= 0 {
			size = copies * course[i].ImageBytes
		}
	}
	job := s.fileJobs.Start(ctx)
	defer job.Close()
	free, err := job.Reserve(scheduler.Files, int64(size))
	if err != nil {
		return nil, nil, err
	}
	defer free()
	return s.fileParts(ctx, "/"+name, query)
}

// fileParts returns a file as its own page, and the pack that follows.
func (s *Server) fileParts(ctx context.Context, pagePath, query string) (own, pack []byte, err error) {
	if err := needEngine(); err != nil {
		return nil, nil, err
	}
	e, err := s.parseLink(ctx, query)
	if err != nil {
		return nil, nil, err
	}
	to := &fileLocator{poster: func(picture still) ([]byte, error) { return s.drawStill(ctx, picture) }}
	if withoutReader(query) != "" {
		to.link = e.Link()
	}
	// The link alone decides the language, so that it always gives the same file.
	if own, err = s.exportPage(ctx, to, pagePath, query, lang.Match(e.Lang).ID); err != nil {
		return nil, nil, err
	}
	pack, err = filePack()
	return own[:bytes.LastIndex(own, []byte("</body>"))], pack, err
}

// fileScript is the page's code as one piece. It stands in the file as text, and the policy names it by its hash.
const fileScript = "engine/file/main.js"

// filePack is what every interactive file ends with: the engine, the libraries and the page's code.
// web/src/base/assets.ts reads it.
var filePack = sync.OnceValues(func() ([]byte, error) {
	libraries, err := fs.Glob(static.Files, "engine/file/third_party/*")
	words, wordsErr := fs.Glob(static.Files, "engine/words-*")
	errs := []error{err, wordsErr}
	read := func(name string) []byte {
		content, err := static.Files.ReadFile(name)
		errs = append(errs, err)
		return content
	}
	var pack []byte
	for _, name := range slices.Concat(libraries, words, []string{"engine/worker.js", static.Engine}) {
		pack = fmt.Appendf(pack, `<script type="text/plain" data-asset="%s">`, strings.TrimPrefix(name, "engine/file/"))
		pack = append(base64.StdEncoding.AppendEncode(pack, read(name)), "</script>\n"...)
	}
	pack = fmt.Appendf(pack, "<template id=\"licences\"><pre>%s</pre></template>\n<script type=\"module\">%s</script>\n</body>\n</html>\n",
		html.EscapeString(string(read("engine/licences.txt"))), read(fileScript))
	return pack, errors.Join(errs...)
})

// fileLocator puts all that a page refers to inside it.
type fileLocator struct {
	// link, unless empty, takes the place of the page's own, as when a reader has changed a lesson's step.
	link string
	// poster is nil for a page whose link is not known yet.
	poster func(still) ([]byte, error)
}

func dataURL(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func (*fileLocator) host() protocol.Host               { return protocol.FileHost }
func (*fileLocator) page(_, _ string) string           { return "" }
func (*fileLocator) thumbnail(_, _ string) string      { return "" }
func (*fileLocator) image(image *lessons.Image) string { return dataURL(image.MediaType, image.Data) }

func (*fileLocator) asset(name string) template.URL {
	content, _ := static.Files.ReadFile(name) // the templates name only committed files
	return template.URL(dataURL(map[string]string{".css": "text/css", ".svg": "image/svg+xml"}[path.Ext(name)], content))
}

func (f *fileLocator) finish(p *page) error {
	p.Boot.Base, p.Boot.Assets, p.Boot.Languages = "", "", []*lang.Language{p.language}
	if f.link != "" {
		p.Boot.Link = f.link
	}
	if f.poster != nil {
		poster, err := f.poster(posterOf(p.Boot.Link))
		if err != nil {
			return err
		}
		p.Poster = template.URL(dataURL("image/svg+xml", poster))
	}
	script, err := static.Files.ReadFile(fileScript)
	const sources = "worker-src blob:; style-src data: blob:; img-src data: blob:; font-src data:; connect-src data:"
	return errors.Join(err, prepareExport(p, "blob: "+scriptHash(script), sources, ""))
}
