package table

import (
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

// decimalMarks is a set of the characters that may stand before a number's decimals.
type decimalMarks uint8

const (
	point decimalMarks = 1 << iota
	comma
	either = point | comma
)

// plainNumber rewrites a field with a decimal point and no grouping, if it is a number with this mark.
func plainNumber(field string, mark decimalMarks) (string, bool) {
	decimal, grouping := ".", ", '"
	if mark == comma {
		decimal, grouping = ",", ". '"
	}
	sign, rest := cutSign(field)
	if rest == "" || !isDigit(rest[0]) && rest[0] != decimal[0] {
		return "", false
	}
	exponent := ""
	if at := strings.IndexAny(rest, "eEdD"); at >= 0 {
		powerSign, power := cutSign(rest[at+1:])
		if power == "" || !allDigits(power) {
			return "", false
		}
		rest, exponent = rest[:at], "e"+powerSign+withoutLeadingZeros(power)
	}
	whole, decimals, _ := strings.Cut(rest, decimal)
	if at := strings.IndexAny(whole, grouping); at >= 0 {
		groups := strings.Split(whole, whole[at:at+1])
		if at == 0 || at > 3 || whole[0] == '0' || exponent != "" || !allOfLength(groups[1:], 3) {
			return "", false
		}
		whole = strings.Join(groups, "")
	}
	if whole == "" && decimals == "" || !allDigits(whole) || !allDigits(decimals) {
		return "", false
	}
	if decimals != "" {
		decimals = "." + decimals
	}
	return sign + withoutLeadingZeros(whole) + decimals + exponent, true
}

func cutSign(s string) (sign, rest string) {
	if rest, negative := strings.CutPrefix(s, "-"); negative {
		return "-", rest
	}
	return "", strings.TrimPrefix(s, "+")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func allOfLength(groups []string, n int) bool {
	for _, group := range groups {
		if len(group) != n {
			return false
		}
	}
	return true
}

func withoutLeadingZeros(digits string) string {
	if digits = strings.TrimLeft(digits, "0"); digits == "" {
		return "0"
	}
	return digits
}

// marksOf returns the decimal marks with which a field is a number.
func marksOf(field string) (marks decimalMarks) {
	for _, mark := range [...]decimalMarks{point, comma} {
		if _, ok := plainNumber(field, mark); ok {
			marks |= mark
		}
	}
	return marks
}

func isNumber(field string) bool { return marksOf(field) != 0 }

// isMissing reports whether a field is one of the usual ways to say that there is no number.
func isMissing(field string) bool {
	switch strings.ToLower(strings.TrimLeft(field, "+-#")) {
	case "", "na", "n/a", "nan", "null", "none", "inf", "infinity", "?", "—", ".":
		return true
	}
	return false
}

// NewCell reads a field whose decimal mark is a point.
func NewCell(field string) Cell { return cellOf(field, point) }

func cellOf(field string, mark decimalMarks) Cell {
	if plain, ok := plainNumber(field, mark); ok {
		if value, err := strconv.ParseFloat(plain, 64); err == nil {
			return Cell{Text: plain, Value: value, IsNumber: true}
		}
	}
	return Cell{Text: field}
}

// numberReader reads the fields of one table. A field such as 1,234 has two readings, and the
// numbers that have only one decide between them: those of its column, or else of the table.
type numberReader struct {
	separator rune
	inColumn  []decimalMarks
	inTable   decimalMarks
	// note states the first reading that the field's own column did not decide.
	note msg.Text
}

func newNumberReader(body []record, columns []int, separator rune) *numberReader {
	n := &numberReader{separator: separator, inColumn: make([]decimalMarks, columns[len(columns)-1]+1)}
	for _, c := range columns {
		var seen decimalMarks
		for _, r := range body {
			if marks := marksOf(r.field(c)); marks != either {
				seen |= marks
			}
		}
		n.inColumn[c], n.inTable = seen, n.inTable|seen
	}
	return n
}

func (n *numberReader) read(r record, column int) (Cell, error) {
	field := r.field(column)
	withPoint, withComma := cellOf(field, point), cellOf(field, comma)
	if !withComma.IsNumber || withPoint == withComma {
		return withPoint, nil
	}
	if !withPoint.IsNumber {
		return withComma, nil
	}
	mark, isGuess := n.decide(column, strings.Contains(field, ","))
	if mark == either {
		return Cell{}, msg.T("“{typed}” on line {line} can mean {a} or {b}. Write the numbers with a decimal point and no separator of thousands.",
			"typed", msg.Quote(field), "line", r.line, "a", withComma.Text, "b", withPoint.Text)
	}
	cell := cellOf(field, mark)
	if isGuess && n.note.IsZero() {
		n.note = msg.T("“{typed}” on line {line} was read as {number}, and others like it in the same way.",
			"typed", msg.Quote(field), "line", r.line, "number", cell.Text)
	}
	return cell, nil
}

// decide gives the mark of a field with two readings, or either if nothing decides.
func (n *numberReader) decide(column int, hasComma bool) (mark decimalMarks, isGuess bool) {
	switch {
	case n.inColumn[column] != 0:
		return n.inColumn[column], false
	case n.inTable == point || n.inTable == comma:
		return n.inTable, hasComma || n.inTable == comma
	case n.inTable == either:
		return either, false
	case !hasComma:
		return point, n.separator == ';'
	case n.separator == ';': // spreadsheets write semicolons where the comma is the decimal mark
		return comma, true
	}
	return either, false
}
