#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/inspection/inspection.h>
#include <shapeseek/search/search.h>
#include <shapeseek/storage/snapshot.h>

namespace shapeseek {

/** \brief A section of a page. Names, paths and metadata in it are always text, never markup.
 *
 * The functions that make one take the number of `sections` on its page. The more there are, the
 * coarser each is drawn, so that a page of up to 300 stays under 10 MB. */
struct HtmlSection {
  std::string markup;  ///< Whole elements.
};

/** \brief The verdict in a sentence, the scan's signed distances from its aligned model in a 3D
 * view, where its rivals differ, the evidence, and pictures of the first results. */
HtmlSection identificationHtml(const std::string& query, const Shape& scan,
                               const Identification& answer, const Snapshot& models,
                               std::size_t sections = 1);

/** \brief The outcome in a sentence, the deviations in a 3D view, and a list of the regions. */
HtmlSection inspectionHtml(const std::string& query, const Shape& scan, const Inspection& answer,
                           const Snapshot& models, std::size_t sections = 1);

/** \brief A scene with its numbered objects in a 3D view, and a list of them. */
HtmlSection detectionsHtml(const std::string& query, const Shape& scene, const Detections& answer,
                           const Snapshot& models, std::size_t sections = 1);

/** \brief A picture of the query beside those of its first results. */
HtmlSection searchHtml(const std::string& query, const Shape& shape, const SearchAnswer& answer,
                       const Snapshot& models, std::size_t sections = 1);

/** \brief The query on its first substitute in a 3D view, and a table of their dimensions. */
HtmlSection substitutesHtml(const std::string& query, const Shape& shape,
                            const std::vector<Substitute>& substitutes, const Snapshot& models,
                            std::size_t sections = 1);

/** \brief A stored model in a 3D view, with its size. */
HtmlSection modelHtml(const std::string& name, const Snapshot& models);

/** \brief Plain text, such as a table, under an optional plot that the library has drawn. */
HtmlSection textHtml(const std::string& heading, const std::string& text,
                     const std::string& svg = {});

/** \brief One page that needs no other file and no network. */
std::string htmlPage(const std::string& title, const std::vector<HtmlSection>& sections);

}  // namespace shapeseek
