<A><B/><C>text<D/></C></A>
