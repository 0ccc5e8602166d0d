#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/search/search.h>
#include <shapeseek/storage/snapshot.h>

namespace shapeseek {

/** \brief A section of a page. Names, paths and metadata in it are always text, never markup. */
struct HtmlSection {
  std::string markup;  ///< Whole elements.
};

/** \brief The verdict, the scan on its aligned model in a view that turns, the evidence in words,
 * and pictures of the first results as the sensor would have seen them. */
HtmlSection identificationHtml(const std::string& query, const Shape& scan,
                               const Identification& answer, const Snapshot& models);

/** \brief The same for each object of a scene. */
HtmlSection detectionsHtml(const std::string& query, const Shape& scene, const Detections& answer,
                           const Snapshot& models);

/** \brief A picture of the query beside those of its first results. */
HtmlSection searchHtml(const std::string& query, const Shape& shape, const SearchAnswer& answer,
                       const Snapshot& models);

/** \brief The same for substitutes, with their dimensions. */
HtmlSection substitutesHtml(const std::string& query, const Shape& shape,
                            const std::vector<Substitute>& substitutes, const Snapshot& models);

/** \brief Plain text, such as a table, under an optional plot that the library has drawn. */
HtmlSection textHtml(const std::string& heading, const std::string& text,
                     const std::string& svg = {});

/** \brief One page that needs no other file and no network. */
std::string htmlPage(const std::string& title, const std::vector<HtmlSection>& sections);

}  // namespace shapeseek
