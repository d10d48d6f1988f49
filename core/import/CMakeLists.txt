kith_part(import)
