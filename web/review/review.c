#include "web/review/review.h"

#include "web/review/document.h"
#include "web/single_page.h"

GString *review_page_of(const json_t *document, const Theme *theme)
{
    return single_page("web/review/page/", theme, document);
}

GString *review_page(const Replay *replay, const ReviewOptions *options, GPtrArray *warnings, GError **error)
{
    json_auto_t *document = document_new(replay, options, warnings, error);
    return document ? review_page_of(document, &options->theme) : NULL;
}
