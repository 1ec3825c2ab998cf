//go:build !linux

package pdfium

func preferHugePages([]byte) {}
