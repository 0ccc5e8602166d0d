#include <shapeseek/common/bytes.h>
#include <shapeseek/common/error.h>

namespace shapeseek {

void ByteWriter::write(const std::string& text) {
  write(static_cast<std::uint32_t>(text.size()));
  bytes_ += text;
}

void ByteWriter::write(const Matrix& matrix) {
  write(static_cast<std::uint32_t>(matrix.rows()));
  write(static_cast<std::uint32_t>(matrix.cols()));
  bytes_.append(reinterpret_cast<const char*>(matrix.row(0)),
                matrix.rows() * matrix.cols() * sizeof(float));
}

Matrix ByteReader::readMatrix() {
  const std::size_t rows = read<std::uint32_t>();
  const std::size_t cols = read<std::uint32_t>();
  const std::string_view bytes = take(rows * cols, sizeof(float));
  Matrix matrix(rows, cols);
  bytes.copy(reinterpret_cast<char*>(matrix.row(0)), bytes.size());
  return matrix;
}

std::string_view ByteReader::take(std::size_t count, std::size_t size) {
  checkRecord(count <= rest_.size() / size);
  const std::string_view taken = rest_.substr(0, count * size);
  rest_.remove_prefix(taken.size());
  return taken;
}

void checkRecord(bool is_sound) {
  if (!is_sound)
    throw DatabaseError("a record of the database is damaged; restore a copy, or index anew");
}

}  // namespace shapeseek
