# The readers here know no other part. Their joint hands what they read to the companion.
kith_part(import kith_companion)
