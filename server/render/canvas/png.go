package canvas

import (
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"slices"
)

// EncodePNG writes the picture. It calls yield often, and stops at its error.
func (r *Raster) EncodePNG(w io.Writer, yield func() error) error {
	file := yieldingBuffer{yield: yield}
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, r.Pixels); err != nil {
		return err
	}
	// The link follows the signature and the header. It is there twice, because many programs read only tEXt.
	const afterHeader = 8 + 25
	_, err := w.Write(slices.Concat(file.Bytes()[:afterHeader],
		chunk("iTXt", "Source\x00\x00\x00\x00\x00"+r.page.Link), chunk("tEXt", "Comment\x00"+r.page.Link),
		file.Bytes()[afterHeader:]))
	return err
}

func chunk(kind, data string) []byte {
	c := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}
