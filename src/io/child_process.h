#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/common/shape.h>

#include <sys/types.h>

#include <filesystem>

// What the readers that are programs of their own have in common.
namespace shapeseek::io {

// shapeseek/<name>, beside the io library.
std::filesystem::path readerProgram(std::string_view name);

// Runs a program whose standard input and output are the given descriptor. Throws Error.
pid_t spawn(std::vector<std::string> words, int descriptor);

// Waits for it to end.
void reap(pid_t child);

void packShape(const Shape& shape, ByteWriter& writer);
Shape unpackShape(ByteReader& reader);

}  // namespace shapeseek::io
