package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// separators lists what may stand between fields; 0 is any run of spaces. The first wins a tie.
var separators = []rune{'\t', ';', '|', ',', 0}

// readDelimited cuts lines at the separator that leaves most of their digits in numbers.
func readDelimited(text string) layout {
	// One line of "x,y;x,y", as a link holds it, has a row between each two semicolons.
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") {
		text = strings.ReplaceAll(line, ";", "\n")
	}
	best, bestScore := rune(0), 0
	for _, separator := range separators {
		if score := digitsInRows(split(sampleOf(text), separator)); score > bestScore {
			best, bestScore = separator, score
		}
	}
	return layout{records: split(text, best), separator: best}
}

// digitsInRows counts the digits of the numbers in records that have two or more.
func digitsInRows(records []record) (total int) {
	for _, r := range records {
		numbers, digits := 0, 0
		for _, field := range r.fields {
			if isNumber(field) {
				numbers++
				digits += countDigits(field)
			}
		}
		if numbers >= 2 {
			total += digits
		}
	}
	return total
}

func countDigits(field string) (n int) {
	for i := range len(field) {
		if isDigit(field[i]) {
			n++
		}
	}
	return n
}

// split stops one record past MaxRows.
func split(text string, separator rune) (records []record) {
	if separator == 0 {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if records = appendRecord(records, number, strings.Fields(line)); len(records) > MaxRows {
				break
			}
		}
		return records
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) || len(records) > MaxRows { // with lazy quotes and any number of fields, there is no other error
			return records
		}
		line, _ := reader.FieldPos(0)
		records = appendRecord(records, line, fields)
	}
}

// appendRecord leaves out empty fields at the end, and records that are empty or only a ruled line.
func appendRecord(records []record, line int, fields []string) []record {
	last, blank := 0, true
	for i, field := range fields {
		if fields[i] = strings.Trim(field, ` "'`+"\t\n"); fields[i] != "" {
			last = i
		}
		blank = blank && (fields[i] == "" || len(fields[i]) > 1 && strings.Trim(fields[i], "-=:+_─") == "")
	}
	if blank {
		return records
	}
	return append(records, record{line, fields[:last+1]})
}
