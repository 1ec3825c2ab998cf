package cli

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
)

// table returns the cells of the table under a heading of the reference.
func table(t *testing.T, heading string) [][]string {
	page, err := os.ReadFile("../../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	_, section, _ = strings.Cut(section, "---|\n")
	var rows [][]string
	for line := range strings.Lines(section) {
		if strings.HasPrefix(line, "|") {
			rows = append(rows, strings.Split(line, "|")[1:])
		}
	}
	return rows
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

func names(cell string) (found []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(cell, -1) {
		found = append(found, match[1])
	}
	return found
}

func sameLists(t *testing.T, documented, real []string) {
	t.Helper()
	if !slices.Equal(documented, real) {
		t.Errorf("the reference has\n%q\nand the code has\n%q", documented, real)
	}
}

func TestReferenceListsTheSettings(t *testing.T) {
	var documented, real []string
	for _, row := range table(t, "Settings") {
		documented = append(documented, names(row[0])[0]+"="+strings.Trim(row[1], " `"))
	}
	for _, d := range declarations() {
		real = append(real, d.variable()+"="+d.fallback)
	}
	sameLists(t, documented, real)
}

func TestReferenceListsTheFields(t *testing.T) {
	var documented, real []string
	for _, row := range table(t, "Result") {
		documented = append(documented, names(row[0])...)
	}
	for field := range reflect.TypeFor[safefetch.Result]().Fields() {
		if name := field.Tag.Get("json"); name != "-" {
			real = append(real, name)
		}
	}
	sameLists(t, documented, real)
}

func TestReferenceListsTheReasons(t *testing.T) {
	var documented, real []string
	for _, row := range table(t, "Reasons") {
		for _, reason := range names(row[1]) {
			documented = append(documented, reason+" "+names(row[0])[0]+row[2]+row[3])
		}
	}
	yesNo := map[bool]string{true: " yes ", false: " no "}
	for _, reason := range fault.Reasons() {
		e := fault.New(reason)
		real = append(real, string(reason)+" "+string(e.Status)+yesNo[e.Security]+yesNo[e.Retryable])
	}
	slices.Sort(documented)
	sameLists(t, documented, real)
}

func TestReferenceListsTheCommands(t *testing.T) {
	var documented, real []string
	for _, row := range table(t, "Commands") {
		if words := strings.Fields(names(row[0])[0]); len(words) > 1 && !strings.HasPrefix(words[1], "-") {
			documented = append(documented, words[1])
		}
	}
	root := newRoot()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		real = append(real, command.Name())
	}
	slices.Sort(documented)
	sameLists(t, documented, real)
}

func TestReferenceListsTheArguments(t *testing.T) {
	var output strings.Builder
	request := `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{` +
		`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	var reply struct {
		Result struct {
			Tools []struct {
				InputSchema struct {
					Properties map[string]struct{ Default json.RawMessage }
				}
			}
		}
	}
	err := mcpserver.New(nil, mcpserver.Config{}).ServeStdio(t.Context(), strings.NewReader(request), &output)
	if err != nil || json.Unmarshal([]byte(output.String()), &reply) != nil || len(reply.Result.Tools) == 0 {
		t.Fatal(output.String(), err)
	}
	properties, rows := reply.Result.Tools[0].InputSchema.Properties, table(t, "Tools")
	if len(rows) != len(properties) {
		t.Errorf("the reference has %d arguments, and the schema %d", len(rows), len(properties))
	}
	for _, row := range rows {
		property, exists := properties[names(row[0])[0]]
		if !exists || property.Default != nil && strings.Trim(string(property.Default), `"`) != strings.Trim(row[1], " `") {
			t.Errorf("the schema differs for%s", row[0])
		}
	}
}
