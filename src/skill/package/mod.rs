//! A skill as bytes: archives, manifests and digests.
