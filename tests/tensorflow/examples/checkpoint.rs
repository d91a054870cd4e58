//! Prints the object tree of a checkpoint that Python wrote, with each variable's shape, values and optimiser slots.

use std::collections::BTreeMap;

use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::tsl::Env;
use tenon_tensorflow::{BundleReader, Tensor, TrackableObjectGraph};
use tenon_test_support::bytes;
use tenon_test_tensorflow::{expected, fixture};

fn read(reader: &mut BundleReader, key: impl AsRef<[u8]>) -> Result<Tensor, Error> {
    let (dtype, shape) = reader.lookup_dtype_and_shape(&key)?;
    let mut tensor = Tensor::new_shape(dtype, &shape);
    reader.lookup(key, &mut tensor).map(|()| tensor)
}

struct Walk<'a> {
    reader: &'a mut BundleReader,
    graph: &'a TrackableObjectGraph,
    variables: BTreeMap<String, (Vec<i64>, Vec<f32>)>,
}

impl Walk<'_> {
    fn visit(&mut self, node: i32, name: &str, depth: usize) -> Result<(), Error> {
        let (nodes, indent) = (self.graph.nodes(), "  ".repeat(depth));
        print!("{indent}{name}");
        for attribute in nodes[node].attributes().iter() {
            let tensor = read(self.reader, attribute.checkpoint_key())?;
            let variable = (tensor.sizes(), tensor.to_vec()?);
            print!(" {:?} = {:?}", variable.0, variable.1);
            self.variables.insert(attribute.checkpoint_key().to_string(), variable);
        }
        println!();
        // An optimiser lists its slots, and each says whose it is.
        let slots = nodes.iter().flat_map(|owner| owner.slot_variables().iter());
        for slot in slots.filter(|slot| slot.original_variable_node_id() == node) {
            self.visit(slot.slot_variable_node_id(), &format!("slot {}", slot.slot_name()), depth + 1)?;
        }
        // An object may refer back to one that came before it.
        for child in nodes[node].children().iter().filter(|child| child.node_id() > node) {
            self.visit(child.node_id(), &child.local_name().to_string(), depth + 1)?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut reader = BundleReader::new(Env::get_default(), bytes(&fixture("checkpoint/step")));
    reader.status()?;
    let mut graph = TrackableObjectGraph::new();
    assert!(graph.parse_from_string(&read(&mut reader, "_CHECKPOINTABLE_OBJECT_GRAPH")?.to_strings()?[0]));

    let mut walk = Walk { reader: &mut reader, graph: &graph, variables: BTreeMap::new() };
    walk.visit(0, "(root)", 0)?;
    assert_eq!(walk.variables, serde_json::from_value(expected("checkpoint")).map_err(Error::new)?);
    assert_eq!(walk.variables.keys().filter(|key| key.contains("OPTIMIZER_SLOT")).count(), 4);
    println!("All {} variables have Python's values.", walk.variables.len());
    Ok(())
}

#[test]
fn reads_what_python_wrote() -> Result<(), Error> {
    main()
}
