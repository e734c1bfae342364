cpdef tuple play(bytearray cells, int player, int width, bytearray moves)
cpdef tuple tally(str solution)
