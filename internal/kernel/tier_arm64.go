package kernel

// Every arm64 processor that Go runs on has NEON.
func vectorTiers() []*tier { return []*tier{neonTier()} }
