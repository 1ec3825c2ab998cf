package main

import (
	"crypto/md5"
	"fmt"
	"strings"
)

const debianControl = `Package: safefetch
Version: %s
Architecture: %s
Maintainer: SafeFetch contributors
Installed-Size: %d
Recommends: ca-certificates
Suggests: chromium-headless-shell | chromium
Section: web
Priority: optional
Description: read web pages as Markdown without reaching your own network
 An MCP server and command that fetches pages, PDFs and feeds for AI agents,
 and refuses private addresses and oversized responses.
`

const debianCopyright = `SafeFetch is under the GNU Affero General Public License, version 3: see
LICENSE in this folder. ` + noticesName + ` covers the work of others in it.
`

// debianMembers returns the three members of a .deb, in the order that dpkg needs.
func (r *release) debianMembers(t target, program file, docs []file) ([]file, error) {
	files := within("usr/bin", program)
	files = append(files, within("usr/share/doc/safefetch", append(docs, file{"copyright", 0o644, []byte(debianCopyright)})...)...)
	for i, c := range completions() {
		if c.debianFolder != "" {
			files = append(files, within(c.debianFolder, r.completions[i])...)
		}
	}
	var sums []byte
	kibibytes := 0
	for _, f := range files {
		sums = fmt.Appendf(sums, "%x  %s\n", md5.Sum(f.data), f.name)
		kibibytes += (len(f.data) + 1023) / 1024
	}
	// To dpkg, only "~" marks a version as earlier than the release it leads to.
	fields := fmt.Appendf(nil, debianControl, strings.Replace(r.version, "-", "~", 1), t.arch, kibibytes)

	control, err := tarArchive(within(".", file{"control", 0o644, fields}, file{"md5sums", 0o644, sums}), r.time)
	if err != nil {
		return nil, err
	}
	data, err := tarArchive(within(".", files...), r.time)
	return []file{{"debian-binary", 0o644, []byte("2.0\n")}, {"control.tar.gz", 0o644, control}, {"data.tar.gz", 0o644, data}}, err
}
