<?xml version="1.0"?>
<A><B n="1"><C/></B><D/></A>
