#pragma once

#include <shapeseek/search/method.h>

namespace shapeseek {

/** \brief A choice that the papers' methods take after their name, as `name=value`. */
struct PaperSetting {
  std::string_view name;     ///< Also the command line's flag.
  std::string_view values;   ///< What it takes, such as "N" or "bow|lda|dmllm".
  std::string_view meaning;  ///< For a program's help.
};

/** \brief Every setting of paperMethod(). */
const std::vector<PaperSetting>& paperSettings();

/** \brief One of the papers' methods, with any settings after its name: "knopp signature=lda".
 *
 * - "li-godil": spin images, a concentric Bag-of-Words of 1,500 words and 3 spheres, L1 for a
 *   complete query and KL for a partial one.
 * - "knopp": 3D SURF, a tenth of the features as words, tf-idf and cosine, then WN and AEneg.
 *
 * \throws UsageError for an unknown name, or a setting that the chosen stages do not have. */
Method paperMethod(std::string_view name);

/** \brief Lets the setting `features=name` choose a describer of your own in this process, so that
 * a database made with it opens by its method's name. `make` is given the number of keypoints. */
void registerDescriber(const std::string& name,
                       std::function<Describer::ConstPtr(std::size_t keypoints)> make);

/** \brief The verifier "wn", "wn-global", "w2" or "krn", or null for "none".
 * \throws UsageError for any other name. */
Verifier::ConstPtr verifierNamed(std::string_view name);

/** \brief The expansion "ae", "aeneg" or "pc", or null for "none".
 * \throws UsageError for any other name. */
Expansion::ConstPtr expansionNamed(std::string_view name);

}  // namespace shapeseek
