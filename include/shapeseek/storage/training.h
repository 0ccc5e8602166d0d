#pragma once

#include <shapeseek/common/bytes.h>

#include <map>

namespace shapeseek {

/** \brief Records by their kind. */
using Records = std::map<std::string, Bytes, std::less<>>;

/** \brief One generation of a task's records: what was learned, and the models encoded with it.
 *
 * Models are encoded in the order of their ids, so one id says how far a training has come. Queries
 * use the one that has come farthest, and so the old one serves until its successor has caught up.
 */
struct Training {
  std::int64_t id = 0;               ///< Later trainings have higher ones.
  std::string task;                  ///< The cascade that it serves, such as "search".
  std::string recipe;                ///< The stages that made it, by name and version.
  std::int64_t fingerprint = 0;      ///< Equal where recipe and learned records are, in any file.
  std::int64_t seen_through = 0;     ///< The newest model when it was made.
  std::int64_t encoded_through = 0;  ///< The models up to this id have their records.
  bool related = false;              ///< Whether its relations know of every change of the models.
};

}  // namespace shapeseek
