<n:B xmlns:n="urn:n"><A><B/><D/></A><C/></n:B>
