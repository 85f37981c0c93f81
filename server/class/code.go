package class

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

const (
	// Crockford's alphabet has no letters that are taken for digits.
	alphabet   = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength = 8
	// stretching makes finding a secret for someone else's code take 2⁵⁶ hashes, short as a code is.
	stretching = 1 << 15
	// The lengths of a lecturer's secret and of a student's token.
	shortestSecret, longestSecret = 22, 128
)

var (
	encoding   = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)
	lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1", "-", "", "‐", "", "–", "", "−", "", "ｰ", "", "ー", "", " ", "")
)

// CodeOf derives a class's code from its lecturer's secret. A server therefore needs no memory
// to know who may steer a class: after a restart, the same secret opens the same code.
func CodeOf(secret string) (string, error) {
	if err := checkSecret(secret); err != nil {
		return "", err
	}
	key, err := pbkdf2.Key(sha256.New, secret, []byte("zigzag class"), stretching, codeLength*5/8)
	return encoding.EncodeToString(key), err
}

func checkSecret(secret string) error {
	if len(secret) < shortestSecret || len(secret) > longestSecret {
		return msg.T("A secret is {least} to {most} random characters.", "least", shortestSecret, "most", longestSecret)
	}
	return nil
}

// ParseCode reads a code as people copy it from a screen, or paste its address.
func ParseCode(typed string) (string, error) {
	code := lookalikes.Replace(strings.ToUpper(param.Fold(typed)))
	if _, pasted, isAddress := strings.Cut(code, "/R/"); isAddress {
		code, _, _ = strings.Cut(pasted, "?")
	}
	if len(code) != codeLength || strings.Trim(code, alphabet) != "" {
		return "", msg.T("“{typed}” is not a class code. A code has {n} letters and digits.", "typed", msg.Quote(typed), "n", codeLength)
	}
	return code, nil
}

// memberID names a student to the lecturer, without giving away the token that speaks for them.
func memberID(code, token string) string {
	sum := sha256.Sum256([]byte(code + token))
	return encoding.EncodeToString(sum[:10])
}
