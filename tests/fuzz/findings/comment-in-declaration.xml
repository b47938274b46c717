<?xml version="1.0" encoding="x"
<!-- a -- b -->
<level><?x ?></level>
