package table

import (
	"unicode"

	"zigzag/surfaces/base/msg"
)

// The limits of a table. A short cell takes tens of times more memory than text, so its size alone is no bound.
const (
	// MaxSize is the most bytes of text.
	MaxSize = 16 << 20
	// MaxRows also bounds the columns, since a table may lie on its side.
	MaxRows  = 200_000
	MaxCells = 1_500_000
)

// BytesPerByte is about the most memory that reading takes for each byte of text.
const BytesPerByte = 100

func checkSize(rows, columns int) error {
	if max(rows, columns) > MaxRows {
		return msg.T("A table may have {limit} rows, and as many columns. This one has more.", "limit", MaxRows)
	}
	return checkCells(int64(rows) * int64(columns))
}

func checkCells(cells int64) error {
	if cells > MaxCells {
		return msg.T("A table may have {limit} cells, with its words and empty cells. This one has more.", "limit", MaxCells)
	}
	return nil
}

// countCells counts the words and the empty cells, whichever separator the text turns out to have.
func countCells(text string) (cells int64) {
	inWord, filled := false, false
	for _, r := range text {
		switch {
		case r == ',' || r == ';' || r == '|' || r == '\t':
			if !filled {
				cells++
			}
			inWord, filled = false, false
		case unicode.IsSpace(r):
			inWord, filled = false, filled && r != '\n'
		case !inWord:
			cells++
			inWord, filled = true, true
		}
	}
	return cells
}
