// Command safefetch reads web pages for AI agents, as an MCP server or from the
// command line.
package main

import (
	"os"

	"github.com/safefetch/safefetch/internal/cli"
)

func main() { os.Exit(cli.Main()) }
