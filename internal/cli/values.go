package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
)

// unquote drops the quotes that cmd.exe and env files leave in a value.
func unquote(value string) string {
	if len(value) >= 2 && value[0] == value[len(value)-1] && (value[0] == '"' || value[0] == '\'') {
		return value[1 : len(value)-1]
	}
	return value
}

// absolute also expands "~", which no shell does inside a client's config file.
func absolute(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, rest)
		}
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func asIs(value string) (string, error) { return value, nil }

func splitList(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;，、", r) || unicode.IsSpace(r) })
}

func parseList(value string) ([]string, error) {
	entries := splitList(value)
	if len(entries) == 0 {
		return nil, fmt.Errorf("%q lists nothing", value)
	}
	return entries, nil
}

func mebibytes(size int64) string { return strconv.FormatInt(size>>20, 10) + "MiB" }

func parseSize(value string) (int64, error) {
	number := strings.TrimRightFunc(value, unicode.IsLetter)
	units := map[string]float64{
		"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9,
		"k": 1 << 10, "kib": 1 << 10, "m": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gib": 1 << 30,
	}
	count, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(number), "_", ""), 64)
	size := count * units[strings.ToLower(value[len(number):])]
	if err != nil || size < 1 {
		return 0, fmt.Errorf("%q is not a size such as 5000000 or 24MiB", value)
	}
	return int64(min(size, 1<<62)), nil
}

// parseTime takes a bare number as seconds.
func parseTime(value string) (time.Duration, error) {
	text := strings.ReplaceAll(value, " ", "")
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, fmt.Errorf("%q is not a time such as 25s", value)
	}
	return duration, nil
}

func parseCount(value string) (int, error) {
	count, err := strconv.Atoi(value)
	if err != nil || count < 0 {
		return 0, fmt.Errorf("%q is not a whole number, 0 or more", value)
	}
	return count, nil
}

func parseSwitch(value string) (bool, error) {
	truth, ok := mcpserver.ParseBool(value)
	if !ok {
		return false, fmt.Errorf("%q is not true or false", value)
	}
	return truth, nil
}

func parseIsText(value string) (bool, error) {
	if !strings.EqualFold(value, "json") && !strings.EqualFold(value, "text") {
		return false, fmt.Errorf("%q is not json or text", value)
	}
	return strings.EqualFold(value, "text"), nil
}

func parseBrowser(value string) (string, error) {
	if on, isSwitch := mcpserver.ParseBool(value); isSwitch && !on {
		return safefetch.BrowserOff, nil
	}
	if strings.ContainsAny(value, `/\`) {
		value = absolute(value)
	}
	path, err := exec.LookPath(value)
	if err != nil {
		return "", fmt.Errorf("%q is not a program; give a browser's path, or off", value)
	}
	return path, nil
}

const maxSettingsFileBytes = 4 << 20

// readText reads a file of settings, in UTF-8 or as its byte order mark says.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSettingsFileBytes+1))
	if err == nil && len(data) > maxSettingsFileBytes {
		err = errors.New("the file is larger than " + mebibytes(maxSettingsFileBytes))
	}
	return media.Decode(data, "", media.Plain), err
}
