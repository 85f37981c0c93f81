// Package qr draws QR codes.
package qr

import (
	"io"

	goqr "github.com/piglig/go-qr"

	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
)

// MediaType is that of what Write writes.
const MediaType = "image/svg+xml"

// maxText is the most bytes in a QR code that a phone can still read from a screen.
const maxText = 1200

// Write draws the code for the key "text" of a query. It refuses before it writes anything.
func Write(w io.Writer, query string) error {
	text := experiment.Lookup("?"+query, "text")
	if text == "" {
		return msg.T("Give the text for the QR code as “text”.")
	}
	if len(text) > maxText {
		return msg.T("This link is too long for a QR code: it has {size} bytes, and the limit is {limit}.", "size", len(text), "limit", maxText)
	}
	code, err := goqr.EncodeText(text, goqr.Low)
	if err != nil {
		return err
	}
	return code.WriteAsSVG(goqr.NewQrCodeImgConfig(1, 4, goqr.WithOptimalSVG()), w)
}
