kith_part(style)
