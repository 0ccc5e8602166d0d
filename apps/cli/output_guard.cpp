#include "output_guard.h"

#include <shapeseek/io/file.h>
#include <shapeseek/io/shape_file.h>
#include <shapeseek/report/aligned.h>
#include <shapeseek/storage/database.h>

#include <sys/stat.h>

#include <format>
#include <map>
#include <set>

namespace shapeseek::cli {
namespace {

namespace fs = std::filesystem;

// A file's device and inode, which are the same through every link. For one that does not exist
// yet, its absolute path.
std::string identityOf(const fs::path& path) {
  if (struct stat status{}; stat(path.c_str(), &status) == 0)
    return std::format("{}:{}", status.st_dev, status.st_ino);
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

// By their identity.
std::map<std::string, std::string> filesNamedBy(const std::vector<std::string>& arguments) {
  std::map<std::string, std::string> files;
  for (const std::string& argument : arguments) {
    if (std::error_code ignored; !fs::is_regular_file(argument, ignored))
      continue;
    files.emplace(identityOf(argument), argument);
    for (const char* log : {"-wal", "-shm"})  // Parts of a database, while it is open.
      files.emplace(identityOf(fs::canonical(argument) += log), argument);
  }
  return files;
}

void guardFile(const Output& output, const fs::path& path,
               std::map<std::string, std::string>& taken) {
  const auto refuse = [&](std::string_view cause) {
    throw UsageError(
        std::format("{} {}: {}; name another file", output.option, path.string(), cause));
  };
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    refuse("this is a folder");
  if (!fs::is_directory(fs::absolute(path, ignored).parent_path(), ignored))
    refuse("its folder does not exist");
  if (fs::is_other(path, ignored))
    return;  // A pipe or a terminal holds nothing.
  if (const auto [other, is_new] = taken.emplace(identityOf(path), path); !is_new)
    refuse("this would overwrite " + other->second + ", which the command also uses");
  const bool is_stream =
      fs::equivalent(path, "/dev/stdout", ignored) || fs::equivalent(path, "/dev/stderr", ignored);
  if (fs::exists(path, ignored) && !fs::is_empty(path) && !is_stream &&
      (Database::isDatabaseFile(path) || !output.kind.is(path)))
    refuse("this would overwrite a file that is not " + output.kind.description);
}

// A folder of files that are named STEM.ROLE.ply, after the scans.
OutputKind folderOutput(const std::vector<std::string>& scans,
                        bool (*is_role)(const std::string&)) {
  OutputKind kind = shapeOutput();
  kind.writes_in_folder = [&scans, is_role,
                           stems = std::set<std::string>()](const std::string& name) mutable {
    if (stems.empty())
      stems.insert_range(distinctStems(scans));
    const fs::path inner = fs::path(name).stem();
    return name.ends_with(".ply") && stems.contains(inner.stem()) && is_role(inner.extension());
  };
  return kind;
}

}  // namespace

OutputKind textOutput(std::string description, std::string marker) {
  return {std::move(description), [marker = std::move(marker)](const fs::path& path) {
            return FileBytes(path).view().substr(0, 256).contains(marker);
          }};
}

OutputKind shapeOutput() { return {"a mesh or a cloud", isShapeFile}; }

OutputKind alignedOutput(const std::vector<std::string>& scans) {
  return folderOutput(
      scans, [](const std::string& role) { return role == ".scan" || role.starts_with(".model"); });
}

OutputKind deviationsOutput(const std::vector<std::string>& scans) {
  return folderOutput(scans,
                      [](const std::string& role) { return role + ".ply" == kDeviationsEnding; });
}

void guardOutputs(const std::vector<Output>& outputs, const std::vector<std::string>& arguments) {
  std::optional<std::map<std::string, std::string>> taken;
  for (const Output& output : outputs) {
    if (!*output.path)
      continue;
    if (!taken)
      taken = filesNamedBy(arguments);
    const fs::path path = **output.path;
    if (!output.kind.writes_in_folder) {
      guardFile(output, path, *taken);
    } else if (fs::is_directory(path)) {
      for (const fs::path& file : fs::directory_iterator(path)) {
        if (output.kind.writes_in_folder(file.filename()))
          guardFile(output, file, *taken);
      }
    } else if (fs::exists(path)) {
      throw UsageError(
          std::format("{} {}: this is a file; name a folder", output.option, path.string()));
    }
  }
}

}  // namespace shapeseek::cli
