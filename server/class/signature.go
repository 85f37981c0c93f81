package class

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
)

// A receipt is signed with the lecturer's secret, so any server that she gives the class to can
// tell that an answer was taken in time, even if the server that took it is gone.

func signature(secret, roundID string, s Submission) string {
	mac := hmac.New(sha256.New, []byte(secret))
	_ = json.NewEncoder(mac).Encode([]any{roundID, s}) // it came as JSON
	return encoding.EncodeToString(mac.Sum(nil)[:15])
}

func isSigned(secret, roundID string, s Submission, given string) bool {
	return hmac.Equal([]byte(given), []byte(signature(secret, roundID, s)))
}
