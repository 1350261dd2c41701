# Options must not be hyphenated, and a table's last column takes the width that is left.
/^\.TH /a\
.nr HY 0\
.nh\
.ad l
/^\.TS$/,/\.$/{
s/ expand allbox;/ allbox;/
s/l\.$/lx./
}
