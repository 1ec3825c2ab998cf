// Package version names this build.
package version

// Version is set by the linker in a release build.
var Version = "0.2.0-dev"
