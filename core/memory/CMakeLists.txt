kith_part(memory)
