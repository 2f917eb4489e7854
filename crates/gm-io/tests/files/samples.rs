//! One small file in each format, with what it holds.

use gm_io::Format;

pub(crate) struct Sample {
    pub format: Format,
    pub text: &'static str,
    pub is_directed: bool,
    pub nodes: usize,
    pub edges: &'static str,
}

const fn directed(format: Format, text: &'static str, nodes: usize, edges: &'static str) -> Sample {
    Sample { format, text, is_directed: true, nodes, edges }
}

const fn undirected(
    format: Format,
    text: &'static str,
    nodes: usize,
    edges: &'static str,
) -> Sample {
    Sample { is_directed: false, ..directed(format, text, nodes, edges) }
}

pub(crate) const GRAPHML: &str = r#"<?xml version="1.0"?>
<!-- a remark -->
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="edge" attr.name="weight" attr.type="double"><default>3</default></key>
<key id="d1" for="node" attr.name="colour" attr.type="string"><default>red</default></key>
<key id="d2" for="node" attr.name="name" attr.type="string"/>
<graph edgedefault="directed">
<node id="n0"><data key="d2">A &amp; B</data><data key="d1">blue</data></node>
<edge source="n0" target="n1"><data key="d0"> 1.5 </data></edge>
<node id="n1"><data key="d2"><![CDATA[<c>]]></data>
  <graph edgedefault="directed"><node id="n1::n0"><data key="d2">d</data></node></graph></node>
<edge source="n1" target="n1::n0" directed="false"/>
</graph>
</graphml>"#;

pub(crate) const GML: &str = r#"Creator "me"
graph [ # a remark
  node [ id 7 label "Z&#252;rich" size 2 pos 1 pos 2 graphics [ x 1 ] ]
  node [ id 3 label "two
lines" size 4 pos 3 pos 4 ]
  edge [ source 3 target 7 value 2.5 ]
  directed 1
]"#;

pub(crate) const JSON: &str = r#"{"nodes": [{"id": 5, "size": 2, "pos": [1, 2]}, {"id": "b", "size": null}],
"links": [{"source": "b", "target": 5, "weight": 2}], "graph": {}, "directed": true}"#;

pub(crate) const SAMPLES: &[Sample] = &[
    directed(Format::GraphMl, GRAPHML, 3, "A & B><c>:1.5|<c>>d:3|d><c>:3"),
    directed(Format::Gml, GML, 2, "two lines>Zürich:2.5"),
    directed(Format::Json, JSON, 2, "b>5:2"),
    undirected(
        Format::Json,
        r#"{"nodes": [{"name": "p"}, {"name": "q"}], "links": [{"source": 1, "target": 0}]}"#,
        2,
        "p>q:1",
    ),
    undirected(
        Format::Json,
        r#"{"elements": {"nodes": [{"data": {"id": "8", "SUID": 8, "name": "p"}}],
            "edges": [{"data": {"source": "8", "target": "8"}}]}}"#,
        1,
        "p>p:1",
    ),
    directed(
        Format::MatrixMarket,
        "%%MatrixMarket matrix coordinate real general\n% c\n4 4 3\n2 1 .5\n1 3 2\n3 3 0\n",
        4,
        "1>3:2|2>1:0.5",
    ),
    undirected(
        Format::MatrixMarket,
        "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n4\n0\n7\n5\n0\n",
        3,
        "1>2:4|2>2:7|2>3:5",
    ),
    directed(
        Format::MatrixMarket,
        "%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n4\n0\n",
        3,
        "1>3:-4|3>1:4",
    ),
    undirected(
        Format::MatrixMarket,
        "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n",
        3,
        "r1>c2:1",
    ),
    directed(
        Format::Pajek,
        "% c\n*Vertices 3\n1 \"a b\" 0.1 0.2\n2 c\n3 NA\n*Arcs\n2 1 4 c Blue\n*Edgeslist\n3 2\n",
        3,
        "c>a b:4|c>NA:1|NA>c:1",
    ),
    undirected(Format::Pajek, "*vertices 3 1\n*matrix\n0 2\n", 3, "1>3:2"),
    undirected(Format::Pajek, "*Network n\n*Vertices 3\n*Arcs\n*Edges\n3 1\n", 3, "1>3:1"),
    undirected(Format::Sif, "a pp b c\nd\nc pd b\n", 4, "a>b:1|a>c:1|b>c:1"),
    undirected(
        Format::Leda,
        "LEDA.GRAPH\nstring\nint\n-2\n# nodes\n2\n|{a b}|\n|{c}|\n1\n2 1 0 |{7}|\n",
        2,
        "a b>c:7",
    ),
    // These three are the examples in the format's description.
    undirected(Format::Graph6, "DQc\n", 5, "0>2:1|0>4:1|1>3:1|3>4:1"),
    undirected(Format::Graph6, ">>sparse6<<:Fa@x^\n", 7, "0>1:1|0>2:1|1>2:1|5>6:1"),
    directed(Format::Graph6, "&DI?AO?\n", 5, "0>2:1|0>4:1|3>1:1|3>4:1"),
    undirected(Format::Dimacs, "c a\np edge 4 2\ne 2 1\ne 2 3\n", 4, "1>2:1|2>3:1"),
    directed(Format::Dimacs, "p max 2 1\nn 1 s\nn 2 t\na 2 1 9\n", 2, "2>1:9"),
    undirected(Format::Metis, "% c\n4 2 1\n2 7 4 3\n1 7\n\n1 3\n", 4, "1>2:7|1>4:3"),
    directed(Format::Konect, "% asym positive\n% 2 4 4\n2 1 3 99\n2 1 1 98\n", 4, "2>1:4"),
    undirected(Format::Konect, "% bip unweighted\n1 1\n2 1\n", 3, "r1>c1:1|r2>c1:1"),
    directed(Format::EdgeList, "# Directed graph: a\n# Nodes: 2 Edges: 1\n7\t5\n", 2, "7>5:1"),
    directed(
        Format::EdgeList,
        "Source,Target,Type\na,b,Directed\nb,c,Undirected\n",
        3,
        "a>b:1|b>c:1|c>b:1",
    ),
    undirected(Format::EdgeList, "SUID,interaction,name\n4,pp,a (x) (pp) b\n", 2, "a (x)>b:1"),
    undirected(Format::Matrix, "0 1 0\n1 0 1\n0 1 0\n", 3, "0>1:1|1>2:1"),
    directed(Format::Matrix, "Flows\n\n;p;q\nQ;2,5;\np;0;1\n", 2, "p>q:1|q>p:2.5"),
    undirected(Format::Matrix, "\"p\" \"q\"\n\"p\" 0 3\n\"q\" 3 0\n", 2, "p>q:3"),
    undirected(Format::Matrix, ",0,1,2\n0,0,0,4\n1,0,0,0\n2,4,0,0\n", 3, "0>2:4"),
    undirected(Format::Matrix, "p,q,r\n0,0,4\n0,0,0\n4,0,0\n", 3, "p>r:4"),
];
