package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"time"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// within returns the files as they would be in a folder.
func within(folder string, files ...file) []file {
	moved := make([]file, len(files))
	for i, f := range files {
		moved[i] = file{folder + "/" + f.name, f.mode, f.data}
	}
	return moved
}

// tarArchive gives each folder an entry before its files, because dpkg makes no
// folder that is not listed.
func tarArchive(files []file, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	add := func(kind byte, f file) error {
		err := archive.WriteHeader(&tar.Header{
			Typeflag: kind, Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)),
			ModTime: modified, Uname: "root", Gname: "root", Format: tar.FormatGNU,
		})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		return err
	}
	listed := map[string]bool{}
	for _, f := range files {
		for i, c := range f.name {
			if folder := f.name[:i+1]; c == '/' && !listed[folder] {
				listed[folder] = true
				if err := add(tar.TypeDir, file{name: folder, mode: 0o755}); err != nil {
					return nil, err
				}
			}
		}
		if err := add(tar.TypeReg, f); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func zipArchive(files []file, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// arArchive writes the outer format of a Debian package, as deb(5) describes it.
func arArchive(files []file, modified time.Time) ([]byte, error) {
	out := []byte("!<arch>\n")
	for _, f := range files {
		out = fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8o%-10d`\n", f.name, modified.Unix(), 0, 0, 0o100000|uint32(f.mode), len(f.data))
		out = append(out, f.data...)
		if len(f.data)%2 == 1 {
			out = append(out, '\n')
		}
	}
	return out, nil
}
