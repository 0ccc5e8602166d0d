#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/recognition/recognizer.h>

namespace shapeseek::train {

struct Item {
  std::string name;
  std::size_t family;  // Siblings, which differ in one dimension or detail, share it.
  Shape object;        // The mesh that sensors see, in metres and about the origin.
  Shape model;         // What is stored for it: perhaps coarse, a cloud, or slightly off.
  bool is_exact;       // Whether the two differ in no more than their facets and in wear.
  std::optional<Shape> drilled = {};  // The object with one more hole, if it can have one.
  bool is_package = false;            // A box or a can.
  bool is_plain = false;              // That, or a card or a rod.
  Eigen::Vector3f model_error = Eigen::Vector3f::Ones();  // The model's size over the object's.
};

// Generated items, indexed for identification.
class Catalogue {
 public:
  // `thin_share` of the families are pressed flat or drawn long, as washers and screws are.
  Catalogue(std::size_t families, float thin_share, std::uint64_t seed);

  const std::vector<Item>& items() const { return items_; }
  const Identifier& identifier() const { return *identifier_; }

  // A user's database of about so many models. It has the `stored` items but not
  // the `unknown` ones, and perhaps the siblings of both. Plain items are `plain_boost` times as
  // likely as others: they fit almost anywhere, and so teach what a false detection looks like.
  ModelFilter drawDatabase(const std::vector<const Item*>& stored,
                           const std::vector<const Item*>& unknown, float models,
                           float sibling_chance, float plain_boost, Random random) const;

 private:
  std::vector<Item> items_;
  Recognizer recognizer_;
  std::shared_ptr<const Identifier> identifier_;
};

}  // namespace shapeseek::train
