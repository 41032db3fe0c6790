package kernel

import "golang.org/x/sys/cpu"

func vectorTiers() []*tier {
	var tiers []*tier
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		if cpu.X86.HasAVX512BF16 {
			tiers = append(tiers, avx512bf16Tier())
		}
		tiers = append(tiers, avx512Tier())
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		tiers = append(tiers, avx2Tier())
	}
	return tiers
}
