#include "bindings.h"

#include <shapeseek/storage/database.h>

namespace shapeseek::python {
namespace {

// pybind11's own translation takes only messages in UTF-8.
template <typename Kind>
py::handle bindError(py::module_& module, const char* name, py::handle bases) {
  static const py::handle type = py::exception<Kind>(module, name, bases).release();
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Kind& error) {
      PyErr_SetObject(type.ptr(), py::cast(std::string(error.what())).ptr());
    }
  });
  return type;
}

void bindErrors(py::module_& module) {
  const py::handle error = bindError<Error>(module, "Error", PyExc_Exception);
  const py::tuple of_value = py::make_tuple(error, py::handle(PyExc_ValueError));
  bindError<InputError>(module, "InputError", of_value);
  bindError<UsageError>(module, "UsageError", of_value);
  const py::handle of_database = bindError<DatabaseError>(
      module, "DatabaseError", py::make_tuple(error, py::handle(PyExc_OSError)));
  bindError<BusyError>(module, "BusyError", of_database);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  awaitCallsAtExit();
  bindErrors(module);
  bindShape(module);
  bindFiles(module);
  bindSynthetic(module);
  bindDescribers(module);
  bindAnswers(module);
  bindInspection(module);
  bindRecognizer(module);
  bindTracker(module);
  bindTeaching(module);
  bindClassifier(module);
}

}  // namespace shapeseek::python
