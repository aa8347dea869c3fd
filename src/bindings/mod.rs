//! The Python module `ladderlab._core`: converts values and releases the GIL, and no more.

mod analysis;
mod callbacks;
mod calls;
mod snakes;
mod words;
mod workshop;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{analysis::analysis, snakes::snakes, words::words, workshop::workshop};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        // An extension is not a package, so Python finds its submodules only if told of them.
        let loaded = module.py().import("sys")?.getattr("modules")?;
        for name in ["analysis", "snakes", "words", "workshop"] {
            loaded.set_item(format!("ladderlab._core.{name}"), module.getattr(name)?)?;
        }
        Ok(())
    }
}
