#pragma once

#include <stdexcept>

namespace shapeseek {

/** \brief Base of every exception that the library throws. The message names the cause and, where
 * there is one, the remedy. */
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/** \brief A file or a shape cannot be used: it is malformed, too large, or holds too little. */
class InputError : public Error {
 public:
  using Error::Error;
};

/** \brief The call itself is wrong: an unknown name, or options that make no sense together. */
class UsageError : public Error {
 public:
  using Error::Error;
};

/** \brief A database cannot be opened, read or written. */
class DatabaseError : public Error {
 public:
  using Error::Error;
};

}  // namespace shapeseek
