kith_part(claworld)
