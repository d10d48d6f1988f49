kith_part(companion)
