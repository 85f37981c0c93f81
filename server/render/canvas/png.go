package canvas

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// EncodePNG writes the picture. It calls yield often, and stops at its error.
//
// When image/png compresses, it first tries five filters on each row, which takes twice as long as
// the drawing and gains nothing on flat colours. So it only stores the rows, and they are compressed here.
func (r *Raster) EncodePNG(w io.Writer, yield func() error) error {
	stored, pipe := io.Pipe()
	defer stored.Close() //nolint:errcheck // it only ends the encoder
	go func() {
		pipe.CloseWithError((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(pipe, r.Pixels))
	}()
	var head [8 + 25]byte // the signature and the header
	if _, err := io.ReadFull(stored, head[:]); err != nil {
		return err
	}
	rows, err := zlib.NewReader(&imageData{file: stored, yield: yield})
	if err != nil {
		return err
	}
	const level = 2 // higher ones gain a few percent, in a third more time
	var data bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&data, level) // it fails only for a level that does not exist
	_, err = io.Copy(compressor, rows)
	if err = cmp.Or(err, compressor.Close()); err != nil {
		return err
	}
	// The link is there twice, because many programs read only tEXt.
	_, err = w.Write(slices.Concat(head[:], chunk("iTXt", "Source\x00\x00\x00\x00\x00"+r.page.Link), chunk("tEXt", "Comment\x00"+r.page.Link),
		chunk("IDAT", data.String()), chunk("IEND", "")))
	return err
}

// imageData reads the contents of one chunk after another.
type imageData struct {
	file  io.Reader
	yield func() error
	// left is what remains of the present chunk's contents, and checksum the size of what follows them.
	left, checksum int
}

func (d *imageData) Read(p []byte) (int, error) {
	if d.left == 0 {
		between := make([]byte, d.checksum+8)
		if _, err := io.ReadFull(d.file, between); err != nil {
			return 0, err
		}
		d.left, d.checksum = int(binary.BigEndian.Uint32(between[d.checksum:])), crc32.Size
	}
	n, err := d.file.Read(p[:min(len(p), d.left)])
	d.left -= n
	return n, cmp.Or(err, d.yield())
}

func chunk(kind, data string) []byte {
	c := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}
