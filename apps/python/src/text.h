#pragma once

// Before pybind11.h, which already converts strings.
#include <pybind11/cast.h>

namespace shapeseek::python {

// Names and paths need not be UTF-8. Other bytes are lone surrogates, as in os.fsdecode().
inline constexpr const char* kOtherBytes = "surrogateescape";

inline PyObject* newText(std::string_view text) {
  return PyUnicode_DecodeUTF8(text.data(), std::ssize(text), kOtherBytes);
}

}  // namespace shapeseek::python

template <>
struct pybind11::detail::type_caster<std::string> {
  PYBIND11_TYPE_CASTER(std::string, const_name("str"));  // NOLINT: pybind11's names.

  bool load(handle source, bool /*converts*/) {
    const auto encoded = PyUnicode_Check(source.ptr())
                             ? reinterpret_steal<object>(PyUnicode_AsEncodedString(
                                   source.ptr(), "utf-8", shapeseek::python::kOtherBytes))
                             : reinterpret_borrow<object>(source);
    if (!encoded || !PyBytes_Check(encoded.ptr())) {
      PyErr_Clear();
      return false;
    }
    value = reinterpret_borrow<bytes>(encoded);
    return true;
  }

  static handle cast(const std::string& text, return_value_policy /*policy*/, handle /*parent*/) {
    return shapeseek::python::newText(text);
  }
};
