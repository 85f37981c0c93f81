package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// EncodePNG writes the picture. It calls yield for each row, and stops at its error.
//
// Package image/png tries five filters on every row, which took most of a figure's time. A figure
// is mostly flat colour, for which the difference from the row above is as good as any.
func (r *Raster) EncodePNG(w io.Writer, yield func() error) error {
	const filterUp, bitsPerChannel, trueColour, compression = 2, 8, 2, 3
	var data bytes.Buffer
	packer, err := zlib.NewWriterLevel(&data, compression)
	if err != nil {
		return err
	}
	above, line := make([]byte, r.Pixels.Stride), make([]byte, 1+3*r.page.Width)
	for row := range slices.Chunk(r.Pixels.Pix, r.Pixels.Stride) {
		if err := yield(); err != nil {
			return err
		}
		clear(line)
		line[0] = filterUp
		for x := range r.page.Width {
			if pixel, upper := row[4*x:][:4], above[4*x:][:4]; [4]byte(pixel) != [4]byte(upper) {
				line[3*x+1], line[3*x+2], line[3*x+3] = pixel[0]-upper[0], pixel[1]-upper[1], pixel[2]-upper[2]
			}
		}
		_, _ = packer.Write(line) // writing to memory cannot fail
		above = row
	}
	_ = packer.Close()

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(r.page.Width)), uint32(r.page.Height))
	_, err = w.Write(slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", append(header, bitsPerChannel, trueColour, 0, 0, 0)),
		// The link is there twice, because many programs read only tEXt.
		chunk("iTXt", []byte("Source\x00\x00\x00\x00\x00"+r.page.Link)), chunk("tEXt", []byte("Comment\x00"+r.page.Link)),
		chunk("IDAT", data.Bytes()), chunk("IEND", nil)))
	return err
}

func chunk(kind string, data []byte) []byte {
	c := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}
