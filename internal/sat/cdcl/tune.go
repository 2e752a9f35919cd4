package cdcl

func tune(_ string, value int) int { return value }
