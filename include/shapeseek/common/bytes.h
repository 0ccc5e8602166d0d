#pragma once

#include <shapeseek/common/matrix.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace shapeseek {

/** \brief A stored record. Numbers in it are little-endian, as on every supported processor. */
using Bytes = std::string;

/** \brief Builds a record from numbers, and from structs of numbers that have no padding. */
class ByteWriter {
 public:
  /** \brief Appends one value. */
  template <typename T>
  void write(const T& value) {
    static_assert(std::is_trivially_destructible_v<T> && !std::is_pointer_v<T>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
  }

  /** \brief Appends a 32-bit count, then the values. */
  template <typename T>
  void write(const std::vector<T>& values) {
    static_assert(std::is_trivially_destructible_v<T>);
    write(static_cast<std::uint32_t>(values.size()));
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  }

  /** \brief Appends a 32-bit length, then the text or nested record. */
  void write(const std::string& text);

  /** \brief Appends 32-bit counts of rows and columns, then the rows. */
  void write(const Matrix& matrix);

  /** \brief The record. The writer is empty afterwards. */
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/** \brief Reads what ByteWriter wrote. A record that ends early throws DatabaseError, before
 * anything is allocated for it. */
class ByteReader {
 public:
  /** \brief The bytes must outlive the reader. */
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  /** \brief The next value. */
  template <typename T>
  T read() {
    T value;
    std::memcpy(static_cast<void*>(&value), take(1, sizeof(T)).data(), sizeof(T));
    return value;
  }

  /** \brief The next vector. */
  template <typename T>
  std::vector<T> readVector() {
    const std::string_view bytes = take(read<std::uint32_t>(), sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
    return values;
  }

  /** \brief The next text or nested record, as a view into the reader's bytes. */
  std::string_view readText() { return take(read<std::uint32_t>(), 1); }

  /** \brief The next matrix. */
  Matrix readMatrix();

  /** \brief The bytes of the next `count` items of `size` bytes. */
  std::string_view take(std::size_t count, std::size_t size);

 private:
  std::string_view rest_;
};

/** \brief Throws DatabaseError unless what was read from a record `is_sound`. */
void checkRecord(bool is_sound);

}  // namespace shapeseek
