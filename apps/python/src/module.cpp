#include "bindings.h"

#include <shapeseek/storage/database.h>

namespace shapeseek::python {
namespace {

void bindErrors(py::module_& module) {
  const auto& error = py::register_exception<Error>(module, "Error");
  const py::tuple of_value = py::make_tuple(error, py::handle(PyExc_ValueError));
  py::register_exception<InputError>(module, "InputError", of_value);
  py::register_exception<UsageError>(module, "UsageError", of_value);
  const auto& of_database = py::register_exception<DatabaseError>(
      module, "DatabaseError", py::make_tuple(error, py::handle(PyExc_OSError)));
  py::register_exception<BusyError>(module, "BusyError", of_database);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  bindErrors(module);
  bindShape(module);
  bindFiles(module);
  bindSynthetic(module);
  bindDescribers(module);
  bindAnswers(module);
  bindRecognizer(module);
  bindClassifier(module);
}

}  // namespace shapeseek::python
