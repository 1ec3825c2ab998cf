package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/safefetch/safefetch"
)

// filePeer is the fastest other reader that we know of some kinds of file.
type filePeer struct {
	name, kind string
	extensions []string
	// passes is how often each file is converted, so that the time is well above the clock's step.
	passes int
}

// files compares warm conversions of the files under each folder that -documents names.
func (b *bench) files() {
	if b.documents == "" {
		return
	}
	heading("Files, warm CPU ms a file", "kind", "files", "SafeFetch", "peer", "its time", "median ratio", "worst ratio")
	for _, peer := range []filePeer{
		{"liteparse", "PDF", []string{".pdf"}, 3},
		{"anydoc", "Office and EPUB", []string{".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub"}, 30},
	} {
		paths := peer.filesIn(filepath.SplitList(b.documents))
		if len(paths) == 0 {
			continue
		}
		own, theirs := b.fileTimes(paths, peer.passes), peer.times(paths)
		ratios := make([]float64, len(paths))
		for i := range ratios {
			ratios[i] = own[i] / theirs[i]
		}
		middle := median(len(ratios), func(i int) float64 { return ratios[i] })
		row(peer.kind, strconv.Itoa(len(paths)), figure(mean(own)), peer.name, figure(mean(theirs)), figure(middle), figure(slices.Max(ratios)))
	}
}

func (p filePeer) filesIn(folders []string) (paths []string) {
	for _, folder := range folders {
		check(filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains(p.extensions, filepath.Ext(path)) {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

func (p filePeer) times(paths []string) (ms []float64) {
	node := exec.Command("node", append([]string{"files.mjs", p.name, strconv.Itoa(p.passes)}, paths...)...)
	node.Stderr = os.Stderr
	check(json.Unmarshal(must(node.Output()), &ms))
	return ms
}

func (b *bench) fileTimes(paths []string, passes int) (ms []float64) {
	client := b.newClient()
	defer client.Close()
	convert := func(data []byte) {
		if result := client.Convert(context.Background(), bytes.NewReader(data), "", safefetch.Request{}); !result.OK {
			log.Panic(result.Hint)
		}
	}
	for _, path := range paths {
		convert(must(os.ReadFile(path)))
	}
	for _, path := range paths {
		data := must(os.ReadFile(path))
		total := cpuOf(func() {
			for range passes {
				convert(data)
			}
		})
		ms = append(ms, total/float64(passes))
	}
	return ms
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
