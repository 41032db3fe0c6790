//go:build !amd64 && !arm64

package kernel

func vectorTiers() []*tier { return nil }
